; An import may grow the heap, and so may an indirect call and the transitive callers of either.
; OPTIONS: target="js"
; UNCHANGED

declare void @import()

define void @outer() {
  call void @inner()
  ret void
}

define void @inner() {
  call void @import()
  ret void
}

define void @dispatch(i32 %index) {
  call_indirect void table 0(i32 %index)
  ret void
}

table 0 = void () [@outer]
