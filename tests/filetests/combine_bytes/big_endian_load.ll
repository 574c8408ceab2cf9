; OPTIONS: target="js"

define i32 @f(i32 %p) {
  %word0 = heap_load u8 i32 %p, possibly_set_bits u0xff
;% for i in range(1, 4)
  %address${i} = add i32 %p, ${i}
  %byte${i} = heap_load u8 i32 %address${i}, possibly_set_bits u0xff
  %shifted${i} = shl i32 %word${i - 1}, 8, possibly_set_bits u0x${"ff" * i}00
  %word${i} = or i32 %shifted${i}, %byte${i}, possibly_set_bits u0x${"ff" * i}ff
;% endfor
  ret i32 %word3
}

; CHECK: [[WORD:%[a-z0-9.]+]] = heap_load may_be_misaligned big_endian i32 i32 %p
; CHECK: ret i32 [[WORD]]
