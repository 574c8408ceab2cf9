; The constant term of an index joins the offset, so both elements share the scaled index.

target datalayout = "e-p:32:32"

define void @f(ptr %p, i32 %i) {
  %next = add i32 %i, 1
  %first = getelementptr i32, ptr %p, i32 %i
  %second = getelementptr i32, ptr %p, i32 %next
  %x = load i32, ptr %first, align 4
  store i32 %x, ptr %second, align 4
  ret void
}

; CHECK: %second = add i32 %first, 4
