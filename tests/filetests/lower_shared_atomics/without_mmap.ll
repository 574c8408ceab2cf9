; A program that maps no file shares no memory.

define i32 @f(ptr %p, i32 %n) {
  %old = atomicrmw add ptr %p, i32 %n seq_cst, align 4
  ret i32 %old
}

; UNCHANGED
