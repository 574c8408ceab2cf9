; A function that holds a val keeps its cleanups, and an exception passes from the start of its handler to those around
; it. Another function loses them.

@__ll2js_optional_cleanup = external constant i8
declare void @__ll2js_skip_handler(ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare void @__ll2js_val_release(i32)
declare void @g()

define void @holder(i32 %handle) personality ptr @g {
  invoke void @g() to label %next unwind label %pad
next:
  ret void
pad:
  %landed = landingpad { ptr, i32 } catch ptr @__ll2js_optional_cleanup
  %exception = extractvalue { ptr, i32 } %landed, 0
  call void @__ll2js_skip_handler(ptr %exception)
  call ptr @__cxa_begin_catch(ptr %exception)
  invoke void @__cxa_end_catch() to label %next unwind label %outer
outer:
  %again = landingpad { ptr, i32 } catch ptr @__ll2js_optional_cleanup
  call void @__ll2js_val_release(i32 %handle)
  resume { ptr, i32 } %again
}

define void @other() personality ptr @g {
  invoke void @g() to label %next unwind label %pad
next:
  ret void
pad:
  %landed = landingpad { ptr, i32 } catch ptr @__ll2js_optional_cleanup
  call void @g()
  resume { ptr, i32 } %landed
}

; CHECK: define void @holder
; CHECK-NOT: call ptr @__cxa_begin_catch
; CHECK: invoke void @_Unwind_Resume({{.*}} unwind label %outer
; CHECK: call void @__ll2js_val_release
; CHECK: define void @other
; CHECK-NOT: invoke
