; An access to an aligned stack slot needs no check.

define i32 @f() {
  %p = alloca i32, align 4
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

; CHECK: %x = load i32, ptr %p, align 4
