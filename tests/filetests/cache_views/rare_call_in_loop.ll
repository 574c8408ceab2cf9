; The view is read before the loop and after its rare call, and not in each iteration.
; OPTIONS: target="js"

declare void @grow()

define void @f(i32 %start) {
entry:
  br label %loop
loop:
  %q = phi i32 [%start, %entry], [%next, %latch]
  %next = element_load i32 i32 %q
  br i32 %q, label %growing, label %latch
growing:
  call_direct void @grow()
  br label %latch
latch:
  br i32 %next, label %loop, label %exit
exit:
  ret void
}

; CHECK: entry:
; CHECK-NEXT: [[FIRST:%[a-z0-9.]+]] = heap_view i32
; CHECK: [[CURRENT:%[a-z0-9.]+]] = phi view [ [[FIRST]], %entry ]
; CHECK-NEXT: %next = element_load i32 i32 %q, view [[CURRENT]]
; CHECK: call_direct void @grow()
; CHECK-NEXT: [[SECOND:%[a-z0-9.]+]] = heap_view i32
; CHECK: phi view [ [[CURRENT]], %loop ], [ [[SECOND]], %growing ]
