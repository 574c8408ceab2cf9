; A musttail call of the function itself becomes a loop.

define i32 @f(i32 %x) {
body:
  %y = add i32 %x, 1
  %r = musttail call i32 @f(i32 %y)
  ret i32 %r
}

; CHECK: phi i32 [ %x, {{.*}} ], [ %y, %body ]
; CHECK-NOT: call
; CHECK: br label %body
