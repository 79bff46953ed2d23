import nebula from 'nebula-particles/vite';

// three alone is past Vite's usual warning.
export default { plugins: [nebula()], build: { chunkSizeWarningLimit: 1200 } };
