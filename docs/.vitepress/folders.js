import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../..', import.meta.url))
export const docs = join(root, 'docs')
export const javadoc = join(root, 'target/quick/reports/apidocs')
export const site = join(root, 'target/site')
