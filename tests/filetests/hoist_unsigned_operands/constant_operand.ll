; A constant with its sign bit set becomes a positive double.
; OPTIONS: target="js"

define void @f(i32 %x) {
entry:
  br label %loop
loop:
  %greater = ugt i32 %x, -1024
  br i32 %greater, label %loop, label %exit
exit:
  ret void
}

; CHECK: %greater = fgt double %{{[a-z0-9.]+}}, 0x41EFFFFF80000000
