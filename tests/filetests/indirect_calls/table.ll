; A function whose address is taken gets a number and a table entry.

@pointer = global ptr @g

define i32 @g(i32 %x) {
  ret i32 %x
}

define i32 @f(ptr %p) {
  %r = call i32 %p(i32 1)
  ret i32 %r
}

; CHECK: @pointer = global ptr 16
; CHECK: call_indirect i32 table 0(i32 {{.*}}, i32 1)
; CHECK: table 0 = i32 (i32) [@g
