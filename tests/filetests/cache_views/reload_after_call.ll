; The view is read again after a call that may grow the heap, and a phi carries it through the join.
; OPTIONS: target="js"

declare void @grow()

define void @f(i32 %q) {
entry:
;% for i in range(3)
  element_store i32 i32 1, i32 %q
;% endfor
  br i32 %q, label %growing, label %join
growing:
  call_direct void @grow()
;% for i in range(3)
  element_store i32 i32 2, i32 %q
;% endfor
  br label %join
join:
;% for i in range(3)
  element_store i32 i32 3, i32 %q
;% endfor
  ret void
}

; CHECK: entry:
; CHECK-NEXT: [[FIRST:%[a-z0-9.]+]] = heap_view i32
; CHECK-NEXT: element_store i32 i32 1, i32 %q, view [[FIRST]]
; CHECK: call_direct void @grow()
; CHECK-NEXT: [[SECOND:%[a-z0-9.]+]] = heap_view i32
; CHECK-NEXT: element_store i32 i32 2, i32 %q, view [[SECOND]]
; CHECK: join:
; CHECK-NEXT: [[THIRD:%[a-z0-9.]+]] = phi view [ [[FIRST]], %entry ], [ [[SECOND]], %growing ]
; CHECK-NEXT: element_store i32 i32 3, i32 %q, view [[THIRD]]
