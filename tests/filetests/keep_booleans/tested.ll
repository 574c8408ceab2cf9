; The comparison reaches only a branch, through a phi.
; OPTIONS: target="js"

define i32 @f(i32 %a, i32 %b) {
entry:
  %less = slt i32 %a, %b, possibly_set_bits u0x1
  br i32 %a, label %join, label %other
other:
  br label %join
join:
  %either = phi i32 [%less, %entry], [0, %other], possibly_set_bits u0x1
  br i32 %either, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; CHECK: %less = slt condition_only
; CHECK: %either = phi condition_only
