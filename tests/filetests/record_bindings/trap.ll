; OPTIONS: dts = true
; ERROR: the static constructors do not finish: __ll2js_init ends the program

define void @__ll2js_init() {
  unreachable
}

field exports = {"__ll2js_init" = @__ll2js_init}
field bindings = Bindings()
