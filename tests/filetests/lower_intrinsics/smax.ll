; A hint is removed, and smax becomes a select.

define i32 @f(i32 %a, i32 %b) {
  call void @llvm.assume(i1 true)
  %r = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  ret i32 %r
}

; CHECK-NOT: call
; CHECK: icmp sgt i32 %a, %b
; CHECK-NEXT: select i1 {{.*}}, i32 %a, i32 %b
