// The picture, and the camera that orbits it.
import { MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera, Scene, Spherical, Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { View } from '../protocol.js';

const USUAL_VIEW: View = { position: [0, 0, 100], lookAt: [0, 0, 0], fov: 50 };
const BACKGROUNDS = { dark: '#000000', light: '#c8ccd4' };
const ARROWS: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number | undefined> = { '+': 0.9, '=': 0.9, '-': 1 / 0.9 };
const RADIANS_A_KEY = 0.1;

const rounded = (value: number) => Number(value.toFixed(4)) + 0;

export class Viewport {
  readonly scene = new Scene();
  readonly #renderer: WebGLRenderer;
  readonly #controls: OrbitControls;
  #view = USUAL_VIEW;
  #isFlat = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas });
    this.#controls = new OrbitControls(new PerspectiveCamera(), canvas);
    this.setLight(false);
    this.setView(USUAL_VIEW, false);
    canvas.addEventListener('keydown', event => this.#takeKey(event));
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.#controls.object as PerspectiveCamera | OrthographicCamera;
  }

  /** The point that the camera looks at. */
  get focus(): Vector3 {
    return this.#controls.target;
  }

  get drawCalls(): number {
    return this.#renderer.info.render.calls;
  }

  /** The camera as it stands now, in the config's terms. */
  get view(): View {
    const { camera } = this;
    const point = ({ x, y, z }: Vector3): View['position'] => [rounded(x), rounded(this.#isFlat ? -y : y), rounded(z)];
    const lens = this.#view.ortho ? { ortho: rounded(this.#view.ortho / camera.zoom) } : { fov: this.#view.fov };
    return { ...this.#view, position: point(camera.position), lookAt: point(this.focus), ...lens };
  }

  /** The player shows a flat effect upright, so its camera is mirrored. It pans, and does not orbit. */
  setView(view = USUAL_VIEW, isFlat = this.#isFlat): void {
    this.#view = view;
    this.#isFlat = isFlat;
    const mirror = new Vector3(1, isFlat ? -1 : 1, 1);
    this.#controls.object = view.ortho ? new OrthographicCamera() : new PerspectiveCamera();
    this.#controls.enableRotate = !isFlat;
    this.#controls.mouseButtons.LEFT = isFlat ? MOUSE.PAN : MOUSE.ROTATE;
    this.camera.position.fromArray(view.position).multiply(mirror);
    this.focus.fromArray(view.lookAt).multiply(mirror);
    this.#controls.update();
  }

  resetView(): void {
    this.setView(this.#view);
  }

  setLight(isLight: boolean): void {
    this.#renderer.setClearColor(BACKGROUNDS[isLight ? 'light' : 'dark']);
  }

  draw(): void {
    const canvas = this.#renderer.domElement;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(side => Math.round(side * devicePixelRatio)) as [number, number];
    if (canvas.width !== width || canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#fitLens(width / height);
    this.#renderer.render(this.scene, this.camera);
  }

  // A view is framed for a square, which must fit a tall window too.
  #fitLens(aspect: number): void {
    const { camera } = this;
    const widening = 1 / Math.min(aspect, 1);
    const distance = camera.position.distanceTo(this.focus);
    camera.near = distance / 1000;
    camera.far = distance * 1000;
    if (camera instanceof OrthographicCamera) {
      const top = this.#view.ortho! / 2 * widening;
      Object.assign(camera, { top, bottom: -top, right: top * aspect, left: -top * aspect });
    } else {
      const halfHeight = Math.tan(MathUtils.degToRad(this.#view.fov! / 2)) * widening;
      Object.assign(camera, { aspect, fov: 2 * MathUtils.radToDeg(Math.atan(halfHeight)) });
    }
    camera.updateProjectionMatrix();
  }

  #takeKey(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const zoom = ZOOMS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow ?? zoom)) return;
    event.preventDefault();
    if (zoom) this.#zoom(zoom);
    else if (event.shiftKey || this.#isFlat) this.#pan(...arrow!);
    else this.#orbit(...arrow!);
    this.#controls.update();
  }

  #zoom(factor: number): void {
    if (this.#view.ortho) this.camera.zoom /= factor;
    else this.camera.position.lerp(this.focus, 1 - factor);
  }

  #pan(right: number, up: number): void {
    const { camera } = this;
    const size = this.#view.ortho ? this.#view.ortho / camera.zoom : camera.position.distanceTo(this.focus);
    const way = new Vector3(right, up, 0).applyQuaternion(camera.quaternion).multiplyScalar(size / 20);
    camera.position.add(way);
    this.focus.add(way);
  }

  #orbit(right: number, up: number): void {
    const { position } = this.camera;
    const around = new Spherical().setFromVector3(position.sub(this.focus));
    around.theta += right * RADIANS_A_KEY;
    around.phi -= up * RADIANS_A_KEY;
    position.setFromSpherical(around.makeSafe()).add(this.focus);
  }
}
