// Where runs and cameras are, in the player's own space, as the numbers that the C++ reads.
import { Matrix4, Quaternion, Vector3, type Camera, type Object3D } from 'three';
import type { Run } from './run.js';

const matrix = new Matrix4();
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const direction = new Vector3();

export class Space {
  readonly #owner: Object3D;
  readonly #fromWorld = new Matrix4();

  constructor(owner: Object3D) {
    this.#owner = owner;
  }

  /** Call this when the owner may have moved. */
  update(): void {
    this.#owner.updateWorldMatrix(true, false);
    this.#fromWorld.copy(this.#owner.matrixWorld).invert();
  }

  /** Eight numbers: its position, its rotation and its scale. */
  writePose(run: Run, numbers: Float64Array): void {
    const frame = run.follow ?? run.parent;
    if (frame === this.#owner) {
      position.copy(run.position);
      rotation.copy(run.quaternion);
      scale.copy(run.scale);
    } else {
      frame?.updateWorldMatrix(true, false);
      matrix.compose(run.position, run.quaternion, run.scale);
      if (frame) matrix.premultiply(frame.matrixWorld);
      matrix.premultiply(this.#fromWorld).decompose(position, rotation, scale);
    }
    position.toArray(numbers, 0);
    rotation.toArray(numbers, 3);
    numbers[7] = Math.max(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
  }

  /** Twelve numbers, as read_viewer() takes them. The target is as far from the camera as `focus`, in the world. */
  writeViewer(camera: Camera, focus: Vector3 | null, numbers: Float64Array): void {
    matrix.multiplyMatrices(this.#fromWorld, camera.matrixWorld);
    position.setFromMatrixPosition(matrix).toArray(numbers, 0);
    const distance = focus ? direction.copy(focus).applyMatrix4(this.#fromWorld).distanceTo(position) : 0;
    direction.setFromMatrixColumn(matrix, 2).setLength(distance || 1);
    position.sub(direction).toArray(numbers, 3);
    direction.setFromMatrixColumn(matrix, 1).toArray(numbers, 6);

    const lens = camera.projectionMatrix.elements;
    const isOrthographic = lens[15] === 1;
    const halfHeight = 1 / Math.abs(lens[5]);
    numbers[9] = isOrthographic ? 2 * halfHeight * direction.length() : Math.atan(halfHeight) * 360 / Math.PI;
    numbers[10] = Number(isOrthographic);
    numbers[11] = Math.abs(lens[5] / lens[0]);
  }
}
