use sha2::{Digest, Sha256, Sha512};

fn main() {
    let data: Vec<u8> = (0..100_000u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    println!("{:x}\n{:x}", Sha256::digest(&data), Sha512::digest(&data));
    println!("{:x} {}", crc32fast::hash(&data), memchr::memchr2_iter(1, 2, &data).sum::<usize>());
    println!("{:?}", memchr::memmem::find(&data, &data[70_000..70_040]));
}
