; An export with a narrow result gets a wrapper that extends it.

define signext i8 @main() {
  ret i8 -1
}

field exports = {"main" = @main}

; CHECK: i32 @main.export() {
; CHECK: sext i8
; CHECK: "main" = @main.export
