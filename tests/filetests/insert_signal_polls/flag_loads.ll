; Volatile and atomic loads of a global variable poll for signals.

@stop = global i32 0
declare void @__ll2js_poll_signals()

define void @f() {
  %a = load volatile i32, ptr @stop
  %b = load atomic i32, ptr @stop seq_cst, align 4
  ret void
}

; CHECK: call void @__ll2js_poll_signals()
; CHECK-NEXT: load volatile
; CHECK-NEXT: call void @__ll2js_poll_signals()
; CHECK-NEXT: load atomic
