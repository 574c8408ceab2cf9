; An fp128 is carried as an integer and added by the library.

define fp128 @f(fp128 %a, fp128 %b) {
  %r = fadd fp128 %a, %b
  ret fp128 %r
}

; CHECK: define i128 @f(i128 %a, i128 %b)
; CHECK: call void @__ll2js_float_add(
; CHECK: ret i128
