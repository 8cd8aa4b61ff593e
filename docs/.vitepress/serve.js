import { serve } from './server.js'

const server = await serve(4173)
console.log(`The site is at ${server.resolvedUrls.local[0]} (Ctrl-C stops it).`)
