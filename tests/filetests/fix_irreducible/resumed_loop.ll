; The edge from the header to the other entry stays direct, and the dispatch block tests for the header first.

define void @f(i32 %c) {
entry:
  br i32 %c, label %second, label %first
first:
  br label %second
second:
  br label %first
}

; CHECK: phi i32
; CHECK-NEXT: eq i32 {{[^,]*}}, 0
; CHECK-NEXT: br i32 {{[^,]*}}, label %first
; CHECK: first:
; CHECK-NEXT: br label %second
