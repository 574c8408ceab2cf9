; Symbols that only reach each other are removed.

define void @dead() {
  call void @dead()
  ret void
}

define void @main() {
  ret void
}

field exports = {"main" = @main}

; CHECK-NOT: @dead
; CHECK: define void @main()
; CHECK-NOT: @dead
