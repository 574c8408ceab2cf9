; Each comparison gets its own branch.

define i32 @f(i32 %x) {
  %a = sgt i32 %x, 0, possibly_set_bits 1
  %b = slt i32 %x, 9, possibly_set_bits 1
  %c = and i32 %a, %b, possibly_set_bits 1
  br i32 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK: br i32 %a, label %{{.*}}, label %no
; CHECK: br i32 %b, label %yes, label %no
