; A division of more than 64 bits calls the library.

define i128 @f(i128 %a, i128 %b) {
  %q = udiv i128 %a, %b
  ret i128 %q
}

; CHECK-NOT: udiv
; CHECK: call void @__ll2js_divide_words({{.*}}, i32 4)
; CHECK-NOT: udiv
