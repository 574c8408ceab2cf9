; A view from before the loop would be stale after the first call.
; OPTIONS: target="js"
; UNCHANGED

declare void @grow()

define void @f(i32 %start) {
entry:
  br label %loop
loop:
  %q = phi i32 [%start, %entry], [%next, %loop]
  %next = element_load i32 i32 %q
  call_direct void @grow()
  br i32 %next, label %loop, label %exit
exit:
  ret void
}
