import nebula from '@nebula/vite-plugin';
import { defineConfig } from 'vite';

// three alone is past Vite's usual warning.
export default defineConfig({ plugins: [nebula()], build: { chunkSizeWarningLimit: 1000 } });
