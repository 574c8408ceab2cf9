; A program's own definition is not replaced.
; UNCHANGED

define void @longjmp(ptr %buffer, i32 %value) {
  ret void
}
