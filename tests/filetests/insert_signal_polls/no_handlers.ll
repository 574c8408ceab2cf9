; A program without signal handlers does not poll.
; UNCHANGED

@stop = global i32 0

define i32 @f() {
  %a = load volatile i32, ptr @stop
  ret i32 %a
}
