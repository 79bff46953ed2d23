import { LIMITS } from '../../../../libnebula/contracts/generated/contracts.js';
import { fail } from '../../assets/src/error.js';

export type Limits = Record<'documentBytes' | 'nesting' | 'assets' | 'assetBytes' | 'bundleBytes', number>;

export function checkLimit(limits: Partial<Limits>, limit: keyof Limits, amount: number, name: string): void {
  const most = limits[limit] ?? LIMITS[limit];
  if (amount <= most) return;
  const unit = limit === 'assets' ? 'assets' : limit === 'nesting' ? 'levels' : 'bytes';
  fail('limit-exceeded', `${name} has ${amount} ${unit}; the limit is ${most}. If you trust it, raise limits.${limit}`);
}
