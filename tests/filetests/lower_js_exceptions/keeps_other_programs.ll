; Without val there is no JavaScript exception to unwind for.
; UNCHANGED

declare void @g()
declare ptr @__cxa_begin_catch(ptr)

define void @f() personality ptr @g {
  invoke void @g() to label %next unwind label %pad
next:
  ret void
pad:
  %landed = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %landed, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  ret void
}
