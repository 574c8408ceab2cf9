; LLVM 14: typed pointers with explicit types, where `T (...)*` in a call is what the call returns.
; prints: 6 1 3
source_filename = "typed.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

$six = comdat any

@.format = private unnamed_addr constant [10 x i8] c"%d %d %d\0A\00", align 1
@low = thread_local(initialexec) global i32 3, section ".tdata", align 4

define linkonce_odr dso_local i32 @six() comdat {
  ret i32 6
}

define dso_local i32 ()* @pick() #0 {
  ret i32 ()* @six
}

define dso_local i32 @main() #0 {
  %1 = call i32 ()* @pick()
  %2 = call i32 %1()
  %3 = load i32, i32* @low, align 4
  switch i32 %3, label %4 [
    i32 3, label %5
    i32 4, label %5
  ]

4:
  unreachable

5:
  %6 = phi i32 [ zext (i1 icmp ne (i32 ()* @six, i32 ()* @main) to i32), %0 ], [ zext (i1 icmp ne (i32 ()* @six, i32 ()* @main) to i32), %0 ]
  %7 = call i32 (i8*, ...) @"\01printf"(i8* noundef getelementptr inbounds ([10 x i8], [10 x i8]* @.format, i64 0, i64 0), i32 noundef %2, i32 noundef %6, i32 noundef %3)
  ret i32 0
}

declare i32 @"\01printf"(i8* noundef, ...)

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "target-cpu"="x86-64" }
