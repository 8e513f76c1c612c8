import { makeBundle } from './bundle/make.js';

console.log(await makeBundle());
