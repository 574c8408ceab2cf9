; A callee has a stack frame, forbids inlining, is recursive, or is in another section.
; OPTIONS: target="js"
; UNCHANGED

define i32 @has_frame() {
  %slot = alloca i32, align 4
  %x = load i32, ptr %slot, align 4
  ret i32 %x
}

define i32 @forbids() noinline {
  ret i32 1
}

define i32 @aligned(ptr %p) section "__TEXT,__aligned" {
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

define i32 @f(ptr %p) {
  %a = call i32 @has_frame()
  %b = call i32 @forbids()
  %c = call i32 @aligned(ptr %p)
  %d = call i32 @f(ptr %p)
  ret i32 %d
}
