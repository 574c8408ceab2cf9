#error "fibers are not supported by ll2js"
