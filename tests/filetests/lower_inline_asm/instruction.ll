; Assembly with an effect must not be dropped.
; ERROR: inline assembly cannot run

define void @f() {
  call void asm sideeffect "syscall", ""()
  ret void
}
