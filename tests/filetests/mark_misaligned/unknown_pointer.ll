; The claimed alignment of a pointer from JavaScript is not trusted.

define i32 @f(ptr %p) {
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

field exports = {"f" = @f}

; CHECK: %x = load may_be_misaligned i32, ptr %p, align 1
