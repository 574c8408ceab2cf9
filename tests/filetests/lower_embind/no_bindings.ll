; A program that calls nothing of Embind gets no helper and no scratch buffer.
; UNCHANGED

define i32 @main() {
  ret i32 0
}
