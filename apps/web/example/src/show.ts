import * as THREE from 'three';
import System, { SpriteRenderer } from 'three-nebula';

function createView() {
  const renderer = new THREE.WebGLRenderer();
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, 1, 1, 10000);
  camera.position.set(0, 40, 150);
  const draw = () => renderer.render(scene, camera);
  const resize = () => {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    draw();
  };
  renderer.setClearColor('#000000');
  addEventListener('resize', resize);
  resize();
  return { renderer, scene, draw };
}

/** Plays an effect with stock three-nebula. With ?step=N in the address, it holds what `nebula-step --at N` draws. */
export async function show(effect: Parameters<typeof System.fromJSONAsync>[0]): Promise<void> {
  const { renderer, scene, draw } = createView();
  const system = await System.fromJSONAsync(effect, THREE);
  system.addRenderer(new SpriteRenderer(scene, THREE));
  system.setSeed(1);
  // Loading drew each first emission interval before the seed was set.
  for (const emitter of system.emitters) emitter.rate.resetInterval(emitter.rng);

  const held = new URLSearchParams(location.search).get('step');
  if (held) {
    for (let step = 0; step < Number(held); step++) void system.update();
    draw();
  } else {
    // tick follows the clock. An update for each frame would follow the display's rate.
    let last: number | undefined;
    renderer.setAnimationLoop(time => {
      void system.tick((time - (last ?? time)) / 1000);
      last = time;
      draw();
    });
  }
  document.body.append(renderer.domElement);
}
