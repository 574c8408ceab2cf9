; An address in an initializer is stored at load time.
; OPTIONS: side_module=true

@value = global i32 1
@pointer = global ptr @value

; CHECK: @pointer = global ptr null
; CHECK: @__ll2js_relocate
; CHECK: store ptr
