// The field and the walker. Nothing here is about particles.
import * as THREE from 'three';

const NIGHT = '#05070d';
const WALKING_SPEED = 5;
const FIELD_RADIUS = 9;

export function createScene(): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(NIGHT);
  scene.fog = new THREE.Fog(NIGHT, 16, 34);
  scene.add(new THREE.HemisphereLight('#50689c', '#101018', 1.4));

  const ground = new THREE.Mesh(new THREE.CircleGeometry(60), new THREE.MeshLambertMaterial({ color: '#41503c' }));
  scene.add(ground.rotateX(-Math.PI / 2));
  const rock = new THREE.MeshLambertMaterial({ color: '#8a8a92', flatShading: true });
  for (let i = 0; i < 11; i++) {
    const stone = new THREE.Mesh(new THREE.CylinderGeometry(0.35, 0.55, 2 + i % 3, 5), rock);
    stone.position.setFromCylindricalCoords(7.5, (i + 0.5) / 11 * 2 * Math.PI, 0.5);
    scene.add(stone);
  }
  return scene;
}

export class Walker extends THREE.Group {
  /** The top of the torch. */
  readonly flame = new THREE.PointLight('#ff9a4a', 28);
  readonly #held = new Set<string>();
  readonly #way = new THREE.Vector3();

  constructor() {
    super();
    const body = new THREE.Mesh(new THREE.CapsuleGeometry(0.3, 0.9), new THREE.MeshLambertMaterial({ color: '#7c8fb0' }));
    const handle = new THREE.Mesh(new THREE.CylinderGeometry(0.05, 0.03, 0.9), new THREE.MeshLambertMaterial({ color: '#6b4424' }));
    body.position.y = 0.75;
    handle.position.set(0.55, 1.3, 0.3);
    this.flame.position.set(0.55, 1.85, 0.3);
    this.add(body, handle, this.flame);
    addEventListener('keydown', event => this.#held.add(event.code));
    addEventListener('keyup', event => this.#held.delete(event.code));
    addEventListener('blur', () => this.#held.clear());
  }

  walk(seconds: number): void {
    const holds = (arrow: string, letter: string) => Number(this.#held.has(arrow) || this.#held.has(letter));
    this.#way.set(holds('ArrowRight', 'KeyD') - holds('ArrowLeft', 'KeyA'), 0, holds('ArrowDown', 'KeyS') - holds('ArrowUp', 'KeyW'));
    this.position.add(this.#way.setLength(WALKING_SPEED * seconds)).clampLength(0, FIELD_RADIUS);
  }
}
