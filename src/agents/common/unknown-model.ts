const UNKNOWN_MODEL =
  /model_not_found|(invalid|unknown|unsupported) model\b|\bmodel\b.{0,80}(is invalid|not found|does not exist)/i;

/** Providers and gateways share no error code for this, so their wording has to serve. */
export function namesUnknownModel(errorText = ''): boolean {
  return UNKNOWN_MODEL.test(errorText);
}
