; A handler cannot communicate through a plain load.
; UNCHANGED

@stop = global i32 0
declare void @__ll2js_poll_signals()

define i32 @f() {
  %a = load i32, ptr @stop
  ret i32 %a
}
