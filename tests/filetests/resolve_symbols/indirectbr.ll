; Block addresses become numbers.

define void @f(i1 %c) {
entry:
  %p = select i1 %c, ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)
  indirectbr ptr %p, [label %a, label %b]
a:
  ret void
b:
  ret void
}

; CHECK: select i1 %c, ptr 1, ptr 2
; CHECK: switch i32
