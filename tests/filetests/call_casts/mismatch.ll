; Integers and floats pair up separately, and a missing argument is zero.

define void @g(i32 %n, double %x, i32 %missing) {
  ret void
}

define void @f(double %y, i32 %m) {
  call void @g(double %y, i32 %m)
  ret void
}

; CHECK: call void @g(i32 %m, double %y, i32 0)
