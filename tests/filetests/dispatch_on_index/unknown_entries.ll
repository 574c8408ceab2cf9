; The table can change, the load is volatile, the index counts bytes, or the address has an offset.
; UNCHANGED

@variable = global [2 x i32] [i32 2, i32 1]
@labels = constant [2 x i32] [i32 2, i32 1]

;% set lookups = [("", "i32, ptr @variable, i32 %i"), ("volatile", "i32, ptr @labels, i32 %i")]
;% set lookups = lookups + [("", "i8, ptr @labels, i32 %i"), ("", "[1 x i32], ptr @labels, i32 1, i32 %i")]
;% for flag, operands in lookups
define i32 @f${loop.index}(i32 %i) {
  %address = getelementptr ${operands}
  %target = load ${flag} i32, ptr %address
  switch i32 %target, label %default [i32 1, label %a]
a:
  ret i32 1
default:
  ret i32 0
}
;% endfor
