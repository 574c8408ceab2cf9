; A store between the loads can change a later byte, and a load between the stores can see an earlier one.
; OPTIONS: target="js"
; UNCHANGED

define i32 @f(i32 %p, i32 %q, i32 %x) {
  %word0 = heap_load u8 i32 %p, possibly_set_bits u0xff
  heap_store u8 i32 %x, i32 %q
;% for i in range(1, 4)
  %source${i} = add i32 %p, ${i}
  %byte${i} = heap_load u8 i32 %source${i}, possibly_set_bits u0xff
  %shifted${i} = shl i32 %word${i - 1}, 8, possibly_set_bits u0x${"ff" * i}00
  %word${i} = or i32 %shifted${i}, %byte${i}, possibly_set_bits u0x${"ff" * i}ff
  %target${i} = add i32 %q, ${i}
  %part${i} = ashr i32 %x, ${8 * i}
  heap_store u8 i32 %part${i}, i32 %target${i}
;% endfor
  ret i32 %word3
}
