; Without a CPU test, nothing is guarded.
; UNCHANGED

define void @callback() {
  call void asm sideeffect "vzeroall", ""()
  ret void
}

@table = global ptr @callback
field exports = {"table" = @table}
