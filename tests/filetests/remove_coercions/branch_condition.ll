; A condition bounds its operand only in the blocks that its edge dominates.
; OPTIONS: target="js"

define i32 @f(i32 %x) {
entry:
  %is_small = ult i32 %x, 100
  br i32 %is_small, label %small, label %join
small:
  %bounded = mul i32 %x, %x
  br label %join
join:
  %unbounded = mul i32 %x, %x
  ret i32 %unbounded
}

; CHECK: %bounded = mul no_overflow i32 %x, %x
; CHECK: %unbounded = mul i32 %x, %x
