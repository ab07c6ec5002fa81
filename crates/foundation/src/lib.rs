//! The built-in Foundation and Core Foundation.
mod a {
    extern "C" fn i() {
        println!("found");
    }
    #[used]
    #[unsafe(link_section = ".init_array.00099")]
    static I: extern "C" fn() = i;
}
#[unsafe(export_name = "._OBJC_CLASS_X")]
static X: i32 = 3;
