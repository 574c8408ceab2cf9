; The program may define its own memcpy.
; UNCHANGED

declare ptr @memcpy(ptr, ptr, i32)

define void @f(ptr %a, ptr %b) {
  %r = call ptr @memcpy(ptr %a, ptr %b, i32 4)
  ret void
}
