; No triple and no layout, types after their uses, and one instruction over several lines.
; prints: 55 -1 two

@"a name; with \22quotes\22" = constant [10 x i8] c"%d %d %s\0A\00"
@0 = private constant [4 x i8] c"two\00"
@jumps = constant [2 x ptr] [ptr blockaddress(@main, %one), ptr blockaddress(@main, %two)]

define i32 @sum(i32 %count, ...) {
entry:
  %state = alloca %State
  store %State { i32 0,
                 [1 x i8] zeroinitializer }, ptr %state
  br label %loop
loop:
  %i = phi i32 [ %count, %entry ], [ %next, %loop ]
  %old = load i32, ptr %state
  %new = add i32 %old, %i
  store i32 %new, ptr %state
  %next = sub i32 %i, 1
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret i32 %new
}

define i32 @main() {
  %total = call i32 (i32, ...) @sum(i32 10)
  %wide = ashr i200 u0x80000000000000000000000000000000000000000000000000, 199
  %sign = trunc i200 %wide to i32
  %pair = cmpxchg weak ptr @count, i64 0, i64 1 syncscope("singlethread") acq_rel monotonic, align 8
  fence seq_cst
  %step = load volatile i64, ptr @count
  %slot = getelementptr ptr, ptr @jumps, i64 %step
  %target = load ptr, ptr %slot
  call void asm sideeffect "", "~{memory}"()
  indirectbr ptr %target, [label %one, label %two]
one: ret i32 1
two:
  call i32 (ptr, ...) @printf(ptr @"a name; with \22quotes\22", i32 %total, i32 %sign, ptr @0)
  ret i32 0
}

@count = internal global i64 0
declare i32 @printf(ptr, ...)
%State = type { i32, [1 x i8] }
