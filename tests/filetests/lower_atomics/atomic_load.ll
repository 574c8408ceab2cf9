; `insert_signal_polls` needs the flag of an atomic load.
; UNCHANGED

define i32 @f(ptr %p) {
  %x = load atomic i32, ptr %p seq_cst, align 4
  ret i32 %x
}
