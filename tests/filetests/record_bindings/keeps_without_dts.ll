; The constructors are evaluated only for declarations, so this one does not trap.
; UNCHANGED

define void @__ll2js_init() {
  unreachable
}

field exports = {"__ll2js_init" = @__ll2js_init}
field bindings = Bindings()
