; An aggregate that is only addressed is not a value.
; UNCHANGED

define i32 @f() {
  %p = alloca { i32, i32 }
  %q = getelementptr { i32, i32 }, ptr %p, i32 0, i32 1
  %x = load i32, ptr %q
  ret i32 %x
}
