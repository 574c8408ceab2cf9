//! Rust's xmlparser: write a document with `format!`, tokenise it, and count its words in a `BTreeMap`.
//! It uses `alloc` over the C library, so that one source serves every target.
#![no_std]
#![no_main]
extern crate alloc;

use alloc::{collections::BTreeMap, format, string::String};
use core::alloc::{GlobalAlloc, Layout};
use xmlparser::{Token, Tokenizer};

#[cfg_attr(not(target_arch = "wasm32"), link(name = "c"))]
extern "C" {
    fn malloc(size: usize) -> *mut u8;
    fn free(pointer: *mut u8);
    fn atoi(text: *const u8) -> i32;
    fn puts(text: *const u8) -> i32;
    fn abort() -> !;
}

struct Malloc;

unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        malloc(layout.size())
    }
    unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
        free(pointer)
    }
}

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { abort() }
}

// The host's precompiled `alloc` names these two, though nothing unwinds.
#[no_mangle]
extern "C" fn rust_eh_personality() {}

#[no_mangle]
extern "C" fn _Unwind_Resume() -> ! {
    unsafe { abort() }
}

fn run(scale: i32) -> u64 {
    let (mut seed, mut sum) = (1u32, 0u64);
    for _ in 0..scale {
        let mut document = String::from("<shop>");
        for id in 0..300 {
            seed = seed.wrapping_mul(1664525).wrapping_add(1013904223);
            document += &format!("<item id='{id}' kind='k{:x}'>café {} <!-- n --></item>\n", seed >> 25, seed >> 22);
        }
        document += "</shop>";
        let mut counts = BTreeMap::new();
        for token in Tokenizer::from(document.as_str()) {
            if let Token::Attribute { value: text, .. } | Token::Text { text } = token.unwrap() {
                for word in text.as_str().split_whitespace() {
                    *counts.entry(String::from(word)).or_insert(0u64) += 1;
                }
            }
        }
        for (word, count) in counts {
            sum = sum.rotate_left(5) ^ (count * word.chars().count() as u64);
        }
    }
    sum
}

#[cfg_attr(target_arch = "wasm32", export_name = "__main_argc_argv")]
#[cfg_attr(not(target_arch = "wasm32"), export_name = "main")]
unsafe extern "C" fn start(argc: i32, argv: *const *const u8) -> i32 {
    let scale = if argc > 1 { atoi(*argv.add(argc as usize - 1)) } else { 1000 };
    puts(format!("{:016x}\0", run(scale)).as_ptr());
    0
}
