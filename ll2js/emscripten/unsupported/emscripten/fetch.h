#error "the Fetch API is not supported by ll2js"
