#error "OpenAL is not supported by ll2js"
